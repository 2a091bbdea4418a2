package server

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

func listen() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

func waitUntil(done func() bool) {
	for !done() {
		time.Sleep(time.Millisecond)
	}
}

// begin sends a request whose body lacks its last byte.
func (c client) begin(request, body string) *net.TCPConn {
	conn := must(net.Dial("tcp", strings.TrimPrefix(c.url, "http://"))).(*net.TCPConn)
	c.Cleanup(func() { _ = conn.Close() })
	must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s", request, len(body)+1, body))
	return conn
}

func resultFrom(conn net.Conn) result {
	response := must(http.ReadResponse(bufio.NewReader(conn), nil))
	defer response.Body.Close()
	return result{response.StatusCode, response.Header, must(io.ReadAll(response.Body))}
}

func TestUploadSize(t *testing.T) {
	c := start(t, newServer(Config{Limits: Limits{UploadBytes: 1024}}))
	fits := "N\n" + strings.Repeat("1\n", 511)
	wantEqual(t, call[TableSummary](c, "POST /api/tables", fits).Rows, 511)
	wantProblem(t, c.send("POST /api/tables", fits+"1"), 413, "limit of 1.0 KiB")
	ofUnknownLength := io.MultiReader(strings.NewReader(fits + "1"))
	wantProblem(t, must(c.try("POST /api/tables", ofUnknownLength)), 413, "limit of 1.0 KiB")
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(io.WriteString(packer, strings.Repeat(fits, 50)))
	_ = packer.Close()
	wantProblem(t, c.send("POST /api/tables", packed.String()), 413, "unpacked size")
}

func TestTablesHeld(t *testing.T) {
	c := start(t, newServer(Config{Limits: Limits{Tables: 2, Cells: 10}}))
	wantProblem(t, c.send("POST /api/tables", crates+strings.Repeat("Eske,1\n", 9)), 413, "cells")
	first := c.upload("a.csv", crates)
	wantProblem(t, c.send("POST /api/tables", crates+"Eske,1\nFarr,2\n"), 409, "10 cells in all")
	c.upload("b.csv", crates)
	wantProblem(t, c.send("POST /api/tables", crates), 409, "limit of 2 uploaded tables")
	c.send("DELETE "+first, "")
	c.upload("c.csv", crates)
}

func TestAPartOfAFileIsNeverATable(t *testing.T) {
	c := start(t, newServer(Config{}))
	for _, part := range []string{crates, crates + strings.Repeat("Eske,1\n", 5000)} {
		conn := c.begin("POST /api/tables", part)
		_ = conn.CloseWrite()
		wantProblem(t, resultFrom(conn), 400, "did not arrive whole")
	}
	wantEqual(t, len(call[tableList](c, "GET /api/tables", "").Tables), 1)
}

func TestAStalledClientRunsOutOfTime(t *testing.T) {
	c := start(t, newServer(Config{Limits: Limits{Time: 20 * time.Millisecond, UploadTime: 30 * time.Millisecond}}))
	wantProblem(t, resultFrom(c.begin("POST /api/tables", crates)), 408, "limit of 30ms")
	wantProblem(t, resultFrom(c.begin(askOrders, byRegion)), 408, "timeout")
}

func TestLateWorkKeepsItsWorker(t *testing.T) {
	s, finish := newServer(Config{Limits: Limits{Time: 20 * time.Millisecond}}), make(chan struct{})
	s.workers = make(slots, 1)
	s.routes.HandleFunc("/api/slow", func(w http.ResponseWriter, r *http.Request) {
		_, err := work(r.Context(), s, func(context.Context) (int, error) { <-finish; return 0, nil })
		writeProblem(w, err)
	})
	c := start(t, s)
	wantProblem(t, c.send("GET /api/slow", ""), 408, "limit of 20ms")
	wantProblem(t, c.send("GET /api/tables/orders/rows", ""), 408, "limit of 20ms")
	close(finish)
	waitUntil(func() bool { return len(s.workers) == 0 })
}

func TestRequestsAtOnce(t *testing.T) {
	s := newServer(Config{Limits: Limits{Requests: 1}})
	c := start(t, s)
	conn := c.begin(askOrders, byRegion)
	waitUntil(func() bool { return len(s.requests) == 1 })
	refusal := c.send(askOrders, byRegion)
	wantProblem(t, refusal, 429, "limit of 1 requests")
	wantEqual(t, refusal.header.Get("Retry-After"), "1")
	wantEqual(t, call[health](c, "GET /api/health", "").Status, "ok")
	must(io.WriteString(conn, "\n"))
	wantEqual(t, resultFrom(conn).status, http.StatusOK)
	waitUntil(func() bool { return len(s.requests) == 0 })
}

// stopDuring stops a server while it has an unfinished question.
func stopDuring(t *testing.T, s *Server, grace time.Duration) result {
	listener, stopped := listen(), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() { stopped <- s.serve(ctx, listener, grace) }()
	conn := connect(t, "http://"+listener.Addr().String()).begin(askOrders, byRegion)
	waitUntil(func() bool { return len(s.requests) == 1 })
	stop()
	waitUntil(func() bool { return listener.(*net.TCPListener).SetDeadline(time.Time{}) != nil }) // it has been closed
	must(io.WriteString(conn, "\n"))
	r := resultFrom(conn)
	wantEqual(t, <-stopped, nil)
	return r
}

func TestStoppingLetsARequestFinish(t *testing.T) {
	wantEqual(t, stopDuring(t, newServer(Config{}), time.Hour).status, http.StatusOK)
}

func TestStoppingDoesNotWaitForEver(t *testing.T) {
	s := newServer(Config{})
	s.workers = make(slots) // its turn never comes
	wantProblem(t, stopDuring(t, s, 0), 503, "stopping")
}
