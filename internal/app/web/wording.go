package web

import (
	"net/http"

	"github.com/ada/ada/internal/setting"
)

// wording has the page's words for each mention of a setting for which it has a field. The API keeps the neutral ones.
var wording = map[setting.Mention]string{
	setting.FinalRuns:        "“Runs” under Options",
	setting.RaiseMaxStates:   "; whoever starts the server can set a higher one",
	setting.AskForMap:        "“Map as a diagram” under Options gives one",
	setting.MapUntilTimeout:  "“Whole map” under Options goes on until the time limit",
	setting.GiveFinalMarking: "give one in “Final marking” under Options",
	setting.GiveFinalState:   "name one in “Final marking” under Options",
	setting.OtherFinal:       "“Final marking” under Options sets another",
	setting.OtherInitial:     "“Initial values” under Options sets others",
	setting.InInitial:        "“Initial values” under Options:",
	setting.InFinal:          "“Final marking” under Options:",
	setting.InColumns:        "“Other columns” under Options:",
	setting.NameActivity:     "(“Activity column” under Options names it)",
	setting.NameCase:         "(“Case column” under Options names it)",
	setting.DecimalComma:     "choose the comma as “Decimal mark” under Options",
	setting.DecimalMark:      "with “Decimal mark” under Options",
	setting.ClosedWhen:       "“Closed when” under Options",
	setting.InValues:         "“Values of strings” under Options:",
	setting.StartElsewhere:   "set another in “Initial values” under Options",
	setting.DeclaredWrites:   "“Tasks write” under Options limits that",
	setting.InAllowed:        "“Only warn of” under Options:",
	setting.InNow:            "“Now” under Options:",
	setting.InZone:           "“Time zone” under Options:",
	setting.ListValues:       "list its values in “Values of strings” under Options",
	setting.ChooseProcess:    "“Process” under Options chooses another",
	setting.InProcess:        "“Process” under Options:",
	setting.ClosedCases:      "an alignment with “Every case has ended”",
	setting.NameTime:         "(“Time column” under Options names it)",

	// A worker that is ended names the server's flag.
	" (--timeout)":    ", which is set when the server starts",
	" (--max-memory)": "; it is set when the server starts",
}

func serveWording(w http.ResponseWriter, _ *http.Request) {
	reply(w, http.StatusOK, plainLine(wording))
}
