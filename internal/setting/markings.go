package setting

// The mentions of the settings of large nets and of strings.
const (
	ListValues  Mention = "list the values of the string"
	SaveDiagram Mention = "the JSON result has the whole diagram"
)
