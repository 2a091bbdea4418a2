// Command tabask answers English questions about a table.
package main

import (
	"context"
	"os"

	"github.com/tabask/tabask/internal/cli"
)

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
