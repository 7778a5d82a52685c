// Package examples holds small models to try ada on.
package examples

import "embed"

// FS holds the models, and the properties that go with them.
//
//go:embed *.json *.pnml *.properties *.bpmn *.dmn hyper logs/fine.pnml logs/fines.csv logs/fines.rules
var FS embed.FS
