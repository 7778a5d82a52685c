// Package setting has the words with which a message points to a setting that the user could change.
//
// Only package app knows what a flag is called. So a message below it holds a Mention, whose words suit the page
// and the Go API, and app/flagtext turns each into the command line's.
package setting

// Mention is a fixed phrase within a message. It must be long enough that no user's name holds it by chance.
type Mention string

// The mentions of the settings of checks and of tables.
const (
	FinalRuns        Mention = "the restriction to final runs"
	RaiseMaxStates   Mention = "; a higher one can be set"
	AskForMap        Mention = "a map of any size can be asked for"
	MapUntilTimeout  Mention = "asked for in full, a map is worked on until the time limit"
	GiveFinalMarking Mention = "set the final marking for the check"
	GiveFinalState   Mention = "name one for the check"
	OtherFinal       Mention = "another final marking can be set"
	OtherInitial     Mention = "other initial values can be set"
	InInitial        Mention = "in the given initial values:"
	InFinal          Mention = "in the given final marking:"
	InColumns        Mention = "in the given names of columns:"
	NameActivity     Mention = "(another column can be named for them)"
	NameCase         Mention = "(another column can be named for the case ids)"
	NameState        Mention = "(another column can be named for it)"
	OtherState       Mention = "name another column for the state"
	DecimalComma     Mention = "set the comma as the decimal mark"
	DecimalMark      Mention = "by setting the point or the comma"
	SaveMap          Mention = "save the result of a check, with its map, as JSON"
	CheckWithMap     Mention = "check again and ask for the map"
	ExportPython     Mention = "the export to Python"
	ClosedWhen       Mention = "the closing condition"
	SplitByCase      Mention = "taking the cases from the column"
	JSONHas          Mention = "the JSON result has"
	JSONLists        Mention = "the JSON result lists"
)

// The mentions of the listed values of a string variable.
const (
	InValues       Mention = "in the given lists of values:"
	StartElsewhere Mention = "set another initial value for it"
)

// The mentions of the settings of large nets and of strings.
const (
	ListValues  Mention = "list the values of the string"
	SaveDiagram Mention = "the whole diagram is in the JSON result"
)

// The mentions of the settings of replay.
const (
	ClosedCases Mention = "an alignment of closed cases"
	ListAll     Mention = "a table or a filter by verdict lists all"
)

// The mentions of the settings of rule books.
const (
	InNow    Mention = "in the given present time:"
	InZone   Mention = "in the given time zone:"
	NameTime Mention = "(another column can be named for the time)"
)

// The mentions of the settings for BPMN diagrams.
const (
	DeclaredWrites Mention = "they can be limited to what they declare"
	ChooseProcess  Mention = "another can be chosen by its id"
	InAllowed      Mention = "in the kinds of problem to allow:"
	InProcess      Mention = "in the choice of a process:"
)
