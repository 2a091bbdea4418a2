package unanimous_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/tabask/tabask/unanimous"
)

func Example() {
	examples := []unanimous.Example{
		{Source: strings.Fields("area of Iowa"), Target: []string{"area", "IA"}},
		{Source: strings.Fields("cities in Ohio"), Target: []string{"city", "OH"}},
		{Source: strings.Fields("cities in Iowa"), Target: []string{"city", "IA"}},
	}
	model, err := unanimous.Train(examples, unanimous.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, phrase := range []string{"area of Ohio", "Ohio area"} {
		source := strings.Fields(phrase)
		if p, ok := model.Predict(source); ok {
			fmt.Println(p.Target, "because", p.Equation(source, examples))
		} else {
			fmt.Println("don't know:", phrase)
		}
	}
	// Output:
	// [OH area] because area of Ohio = area of Iowa + cities in Ohio - cities in Iowa
	// don't know: Ohio area
}

func ExampleSystem_Add() {
	system := unanimous.NewSystem()
	fmt.Println(system.Add(unanimous.Example{Source: []string{"Iowa"}, Target: []string{"IA"}}))
	fmt.Println(system.Add(unanimous.Example{Source: []string{"Iowa"}, Target: []string{"OH"}}))
	// Output:
	// <nil>
	// no mapping fits examples 0 and 1
}

func ExampleSelect() {
	fmt.Println(unanimous.Select(nil, [][]string{
		{"area", "Iowa"}, {"cities", "Iowa"}, {"area", "Ohio"}, {"cities", "Ohio"},
	}))
	// Output: [0 1 2]
}
