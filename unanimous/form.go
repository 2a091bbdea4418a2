package unanimous

import (
	"fmt"
	"slices"
	"strings"
)

// maxFormDepth keeps a malformed line from exhausting the stack.
const maxFormDepth = 200

// Form is a logical form: a head applied to arguments, or a head alone.
type Form struct {
	Head string
	Args []Form
}

// ParseForm reads a form such as "area(state('new york'))". A head in single
// quotes keeps them, and may hold spaces, commas and brackets.
func ParseForm(text string) (Form, error) {
	form, rest, err := parseForm(text, 0)
	if err == nil && rest != "" {
		err = fmt.Errorf("unexpected %q", rest)
	}
	if err != nil {
		return Form{}, fmt.Errorf("malformed form: %w", err)
	}
	return form, nil
}

func parseForm(text string, depth int) (form Form, rest string, err error) {
	if depth > maxFormDepth {
		return Form{}, "", fmt.Errorf("nested more than %d deep", maxFormDepth)
	}
	text = strings.TrimSpace(text)
	end := strings.IndexAny(text+" ", "(), \t")
	if strings.HasPrefix(text, "'") {
		if end = strings.Index(text[1:], "'") + 2; end == 1 {
			return Form{}, "", fmt.Errorf("unclosed quote at %q", text)
		}
	}
	if end == 0 {
		return Form{}, "", fmt.Errorf("expected a name at %q", text)
	}
	form.Head, rest = text[:end], strings.TrimSpace(text[end:])
	if !strings.HasPrefix(rest, "(") {
		return form, rest, nil
	}
	for {
		var arg Form
		if arg, rest, err = parseForm(rest[1:], depth+1); err != nil {
			return Form{}, "", err
		}
		form.Args = append(form.Args, arg)
		if strings.HasPrefix(rest, ")") {
			return form, strings.TrimSpace(rest[1:]), nil
		}
		if !strings.HasPrefix(rest, ",") {
			return Form{}, "", fmt.Errorf("unclosed bracket after %s", form.Head)
		}
	}
}

// String is the inverse of ParseForm.
func (f Form) String() string {
	if len(f.Args) == 0 {
		return f.Head
	}
	args := make([]string, len(f.Args))
	for i, arg := range f.Args {
		args[i] = arg.String()
	}
	return f.Head + "(" + strings.Join(args, ", ") + ")"
}

// Walk visits the form and all its parts, parents first.
func (f Form) Walk(visit func(Form)) {
	visit(f)
	for _, arg := range f.Args {
		arg.Walk(visit)
	}
}

// Rewrite returns a copy in which each part, children first, is replaced by what change makes of it.
func (f Form) Rewrite(change func(Form) Form) Form {
	changed := Form{Head: f.Head}
	for _, arg := range f.Args {
		changed.Args = append(changed.Args, arg.Rewrite(change))
	}
	return change(changed)
}

// Atoms returns the sorted bag of the form's heads.
func (f Form) Atoms() []string {
	var atoms []string
	f.Walk(func(part Form) { atoms = append(atoms, part.Head) })
	slices.Sort(atoms)
	return atoms
}

// Links returns the sorted bag of target atoms that carry argument order:
// "except.2=lake" says that a lake is the second argument of an except, and
// "=except" that an except is the root.
func (f Form) Links() []string {
	links := []string{rootLink(f.Head)}
	f.Walk(func(part Form) {
		for i, arg := range part.Args {
			links = append(links, link(part.Head, i, arg.Head))
		}
	})
	slices.Sort(links)
	return links
}

func rootLink(head string) string { return "=" + head }

func link(parent string, position int, child string) string {
	return fmt.Sprintf("%s.%d=%s", parent, position+1, child)
}
