package server

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/tabask/tabask"
)

const (
	apiVersion = "1"
	healthPath = "/api/health"
)

// output is a reply that is nothing but its JSON.
type output[T any] struct{ Body T }

func outputOf[T any](body T, err error) (*output[T], error) {
	if err != nil {
		return nil, err
	}
	return &output[T]{body}, nil
}

// TableID is embedded in the input of each operation on one table. huma sees only exported fields.
type TableID struct {
	ID string `path:"id" doc:"The table's id, as listed"`
}

type health struct {
	Status string `json:"status" enum:"ok"`
}

func (s *Server) addOperations() {
	api := humago.New(s.routes, s.apiConfig())
	s.description = api.OpenAPI()
	operation := func(id, method, path, summary string) huma.Operation {
		return huma.Operation{
			OperationID: id, Method: method, Path: path, Summary: summary,
			MaxBodyBytes: maxJSONBytes, BodyReadTimeout: s.limits.Time, Middlewares: huma.Middlewares{takeAsJSON},
		}
	}
	huma.Register(api, operation("health", http.MethodGet, healthPath, "Check that the server is up"),
		func(context.Context, *struct{}) (*output[health], error) { return outputOf(health{"ok"}, nil) })
	huma.Register(api, operation("list-tables", http.MethodGet, "/api/tables", "List the tables"), s.listTables)
	huma.Register(api, operation("describe-table", http.MethodGet, "/api/tables/{id}", "Say how a table was read"), s.describeTable)
	huma.Register(api, operation("remove-table", http.MethodDelete, "/api/tables/{id}", "Remove an uploaded table"), s.removeTable)
	huma.Register(api, operation("suggest", http.MethodGet, "/api/tables/{id}/suggestions", "Get questions to try"), s.suggest)
	huma.Register(api, operation("list-rows", http.MethodGet, "/api/tables/{id}/rows", "Get a page of rows"), s.listRows)
	huma.Register(api, operation("teach", http.MethodPost, "/api/tables/{id}/teach", "Teach a question, a synonym or a term"), s.teach)
	allowNull(s.description.Components.Schemas.Map()["Taught"], "lesson")

	upload := operation("add-table", http.MethodPost, "/api/tables", "Add a table from a file's bytes")
	upload.DefaultStatus, upload.Middlewares = http.StatusCreated, nil
	upload.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"application/octet-stream": bytesMedia()}}
	huma.Register(api, upload, s.addTable)

	ask := operation("ask", http.MethodPost, "/api/tables/{id}/ask", "Answer a question, or decline to")
	content := map[string]*huma.MediaType{
		"application/json": {Schema: s.description.Components.Schemas.Schema(reflect.TypeFor[tabask.Reply](), true, "")},
	}
	for _, download := range downloads {
		mediaType, _, _ := strings.Cut(download.contentType, ";")
		content[mediaType] = bytesMedia()
	}
	ask.Responses = map[string]*huma.Response{"200": {Description: "The reply, or its result in the format asked for", Content: content}}
	huma.Register(api, ask, s.ask)

	inline := operation("table-question-answering", http.MethodPost, "/models/tabask", "Ask in Hugging Face's format")
	inline.MaxBodyBytes, inline.SkipValidateBody = maxInlineBytes, true // decoding checks it, in one pass
	huma.Register(api, inline, s.askInline)

	s.routes.HandleFunc("/api/", s.noOperation)
	s.routes.HandleFunc("/models/", s.noOperation)
}

func (s *Server) apiConfig() huma.Config {
	config := huma.DefaultConfig("tabask", apiVersion)
	config.Info.Description = "Answers plain-English questions about a table exactly, or declines."
	// The docs page would load from a CDN, and the hook would add $schema to every reply.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Transformers = []huma.Transformer{spellOutProblem}
	config.RejectUnknownQueryParameters = true // a misspelt setting would change an answer unseen
	if s.guard.token != nil {
		config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
		config.Security = []map[string][]string{{"token": {}}}
	}
	return config
}

// allowNull is for a pointer to a struct, which huma describes as never null.
func allowNull(object *huma.Schema, property string) {
	object.Properties[property] = &huma.Schema{AnyOf: []*huma.Schema{object.Properties[property], {Type: "null"}}}
}

func bytesMedia() *huma.MediaType {
	return &huma.MediaType{Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}}
}

// takeAsJSON lets `curl -d`, which calls every body a form, do without a header. The guard keeps other sites' forms out.
func takeAsJSON(ctx huma.Context, next func(huma.Context)) {
	r, _ := humago.Unwrap(ctx)
	r.Header.Set("Content-Type", "application/json")
	next(ctx)
}

// noOperation tells a wrong method from a wrong path, as the mux would if the page did not take every path.
func (s *Server) noOperation(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if _, pattern := s.routes.Handler(&http.Request{Method: method, URL: r.URL}); strings.HasPrefix(pattern, method) {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		writeProblem(w, huma.Error404NotFound("there is no such operation; /openapi.json lists them"))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, huma.Error405MethodNotAllowed("this path takes "+strings.Join(allowed, " or ")))
}
