package setting

// The mentions of the settings for BPMN diagrams.
const (
	DeclaredWrites Mention = "they can be limited to what they declare"
	ChooseProcess  Mention = "another can be chosen by its id"
	InAllowed      Mention = "in the kinds of problem to allow:"
	InProcess      Mention = "in the choice of a process:"
)
