// Package flagtext words the engines' messages for the command line, by naming the flag for each setting.Mention.
package flagtext

import (
	"strings"
	"sync"

	"github.com/ada/ada/internal/report"
	"github.com/ada/ada/internal/setting"
)

// spellings has the command line's words for each mention.
var spellings = map[setting.Mention]string{
	setting.FinalRuns:        "--runs final",
	setting.RaiseMaxStates:   " (--max-states)",
	setting.AskForMap:        "--map asks for it",
	setting.MapUntilTimeout:  "--map goes on until the time limit",
	setting.GiveFinalMarking: "give one with --final PLACE[=n],...",
	setting.GiveFinalState:   "give one with --final STATE",
	setting.OtherFinal:       "--final sets another",
	setting.OtherInitial:     "--init sets others",
	setting.InInitial:        "--init:",
	setting.InFinal:          "--final:",
	setting.InColumns:        "--column:",
	setting.NameActivity:     "(--activity names it)",
	setting.NameCase:         "(--case names it)",
	setting.NameState:        "(--state names it)",
	setting.OtherState:       "name the state's with --state",
	setting.DecimalComma:     "give --decimal comma",
	setting.DecimalMark:      "with --decimal point or --decimal comma",
	setting.SaveMap:          "save one with ada check MODEL -p FORMULA --map --json",
	setting.CheckWithMap:     "check again with --map",
	setting.ExportPython:     "--export python",
	setting.ClosedWhen:       "--closed-when",
	setting.SplitByCase:      "--case",
	setting.JSONHas:          "--json has",
	setting.JSONLists:        "--json lists",

	setting.InValues:       "--values:",
	setting.StartElsewhere: "give another with --init",

	setting.ListValues:  "list its values with --values NAME=a,b,...",
	setting.SaveDiagram: "--json prints it, for ada eval",

	setting.ClosedCases: "an alignment with --closed",
	setting.ListAll:     "--only, --csv or --json lists all",

	setting.InNow:    "--now:",
	setting.InZone:   "--zone:",
	setting.NameTime: "(--time names the column)",

	setting.DeclaredWrites: "see --writes",
	setting.ChooseProcess:  "--process chooses another",
	setting.InAllowed:      "--allow:",
	setting.InProcess:      "--process:",
}

var replacer = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for mention, spelling := range spellings {
		pairs = append(pairs, string(mention), spelling)
	}
	return strings.NewReplacer(pairs...)
})

// Spell returns a message with its flags named.
func Spell(message string) string { return replacer().Replace(message) }

// SpellAll is Spell for each message, in place.
func SpellAll(messages []string) {
	for i, message := range messages {
		messages[i] = Spell(message)
	}
}

// Note is report.Note with the flags named.
func Note(file, note string) string { return report.Note(file, Spell(note)) }

// Error is report.Error with the flags named.
func Error(err error) string { return Spell(report.Error(err)) }
