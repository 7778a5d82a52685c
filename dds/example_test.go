package dds_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/ada/ada/dds"
)

const door = `{
  "name": "door",
  "states": [{"id": 0, "name": "locked", "initial": true}, {"id": 1, "name": "open", "final": true}],
  "transitions": [{"source": 0, "target": 1, "name": "unlock", "guard": "code == 1234"}],
  "variables": [{"name": "code", "type": "int"}],
  "property": "E F open"
}`

func ExampleRead() {
	m, err := dds.Read("door.json", strings.NewReader(door))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Name(), m.Properties())
	fmt.Println(m.Notes()[0])
	// Output:
	// door [E F open]
	// no initial value is given, so ada starts with code = 0; other initial values can be set
}

func ExampleRead_typo() {
	_, err := dds.Read("door.json", strings.NewReader(strings.Replace(door, "code ==", "cod ==", 1)))
	fmt.Println(err)
	// Output:
	// door.json:4: transition "unlock": unknown variable "cod"; did you mean "code"?
	//     guard: cod == 1234
	//            ^^^
}

func ExampleModel_WithInit() {
	m, err := dds.Read("door.json", strings.NewReader(door))
	if err != nil {
		log.Fatal(err)
	}
	known, err := m.WithInit("code=1234")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(m.Notes()), len(known.Notes()))
	_, err = m.WithInit("code=0.5")
	fmt.Println(err)
	// Output:
	// 1 0
	// door.json: in the given initial values: the initial value of "code": 0.5 is a fraction, not an integer
}
