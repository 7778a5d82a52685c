package pnml_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/ada/ada/pnml"
)

func ExampleRead() {
	m, err := pnml.Read("parcel.pnml", strings.NewReader(`<pnml><net id="parcel">
	  <place id="packed"><initialMarking><text>1</text></initialMarking></place>
	  <place id="sent"/>
	  <transition id="weigh" guard="weight' &gt; 0"/>
	  <arc source="packed" target="weigh"/>
	  <arc source="weigh" target="sent"/>
	  <variables><variable type="Real" initialValue="0"><name>weight</name></variable></variables>
	</net></pnml>`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Notes())

	m, err = m.WithFinal("sent")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Notes())
	// Output:
	// [the net has no final marking, so ada takes one token on its only sink, "sent"; another final marking can be set]
	// []
}
