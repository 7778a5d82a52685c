package bpmn

import (
	"github.com/ada/ada/internal/read/build"
	"github.com/ada/ada/internal/setting"
)

// note is an assumption that ada makes about some elements.
type note uint8

const (
	unknownLanguageNote note = iota
	unparsedNote
	guessNote
	outsideNote
	misfitNote
	anyWritesNote
	declaredWritesNote
	missingTableNote
	tableEntryNote
	opaqueNote
	repeatNote
	onceNote
	compensationNote
	emptyHandlerNote
	noteCount
)

var noteTexts = [noteCount]string{
	unknownLanguageNote: "a condition in no language that ada knows may be true or false",
	unparsedNote:        "a condition that doesn't parse may be true or false",
	guessNote:           "read as FEEL, though the file doesn't say so",
	outsideNote:         "outside ada's logic, so it may have any value each time a token passes",
	misfitNote:          "uses a variable as another type than before, so it may be true or false each time a token passes",
	anyWritesNote:       "taken to write any value to any variable (" + string(setting.DeclaredWrites) + ")",
	declaredWritesNote:  "taken to write only the variables that they declare",
	missingTableNote:    "the decision is no table among the files given, so its result may be any value",
	tableEntryNote:      "a rule with an entry outside ada's logic may match or not",
	opaqueNote:          "taken as a task, whatever happens inside",
	repeatNote:          "a multi-instance or loop activity is taken to run once",
	onceNote:            "a non-interrupting event is taken to happen at most once in a run of its process",
	compensationNote:    "compensation is left out",
	emptyHandlerNote:    "an empty event subprocess is left out",
}

// notes has the elements that each note is about.
type notes [noteCount][]string

func (n *notes) add(about note, element string) { n[about] = append(n[about], element) }

// spellNotes gives each note once for all the processes of a model.
func spellNotes(processes []*process) (spelt []string) {
	for about, text := range noteTexts {
		var elements build.Listing
		for _, p := range processes {
			for _, element := range p.notes[about] {
				elements.Add(element, element)
			}
		}
		if elements.Len() > 0 {
			spelt = append(spelt, text+": "+elements.String())
		}
	}
	return spelt
}
