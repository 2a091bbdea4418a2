package mcp

import "testing"

// BenchmarkAsk times a client's call, through pipes, on a table that is indexed already.
func BenchmarkAsk(b *testing.B) {
	for _, size := range []struct {
		name        string
		rows, extra int
	}{{"small", 20, 0}, {"wide", 1000, 197}, {"long", 1_000_000, 0}} {
		b.Run(size.name, func(b *testing.B) {
			session := connect(b, offering(orders("orders", size.rows, size.extra)))
			for _, question := range []string{"what is the total amount?", "total amount by region", "top 5 customers by total amount"} {
				b.Run(question, func(b *testing.B) {
					args := arguments{"question": question}
					if got := call[reply](b, session, "ask", args); len(got.Answer) == 0 {
						b.Fatal(got.Reason)
					}
					b.ReportAllocs()
					for b.Loop() {
						callText(b, session, "ask", args)
					}
				})
			}
		})
	}
}
