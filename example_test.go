package tabask_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/tabask/tabask"
)

func Example() {
	table, err := tabask.Open("examples/olympics.csv")
	if err != nil {
		log.Fatal(err)
	}
	model, err := tabask.DefaultModel()
	if err != nil {
		log.Fatal(err)
	}
	reply, err := model.Ask(context.Background(), table, "When did China host the Olympics?", tabask.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Status, reply.Answer)
	fmt.Println(reply.Readings[0].English)
	// Output:
	// answered [[2008]]
	// the Year where Country is China
}

// A refusal is a reply, not an error. No reading of this question can use "Narnia".
func ExampleModel_Ask_declined() {
	table, err := tabask.Open("examples/olympics.csv")
	if err != nil {
		log.Fatal(err)
	}
	model, err := tabask.DefaultModel()
	if err != nil {
		log.Fatal(err)
	}
	reply, err := model.Ask(context.Background(), table, "When did Narnia host the Olympics?", tabask.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Status, reply.Answer == nil)
	// Output: declined true
}

// A minimum confidence of 0 answers whenever there is a reading.
func ExampleOptions() {
	table, err := tabask.Open("examples/olympics.csv")
	if err != nil {
		log.Fatal(err)
	}
	model, err := tabask.DefaultModel()
	if err != nil {
		log.Fatal(err)
	}
	opts := tabask.Options{MinConfidence: new(0.0), Readings: 1}
	reply, err := model.Ask(context.Background(), table, "Which city had the most nations?", opts)
	if err != nil {
		log.Fatal(err)
	}
	measure := reply.Readings[0].RankedBy
	fmt.Println(reply.Answer, measure.Name, measure.Values)
	// Output: [[Rio de Janeiro]] Nations [207]
}

func ExampleOpen() {
	table, err := tabask.Open("examples/olympics.csv")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Name(), table.Len(), table.Columns())
	fmt.Println(table.Row(0))
	// Output:
	// olympics 14 [Year Country City Nations]
	// [1972 West Germany Munich 121]
}

func ExampleRead() {
	table, err := tabask.Read(strings.NewReader("Fruit\tCrates\npears\t12\nplums\t30\n"), "harvest.tsv")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Name(), table.Len(), table.Columns())
	// Output: harvest 2 [Fruit Crates]
}

func ExampleNewTable() {
	table, err := tabask.NewTable("harvest", []string{"Fruit", "Crates"}, [][]string{{"pears", "12"}, {"plums", "30"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Row(1))
	// Output: [plums 30]
}
