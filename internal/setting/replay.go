package setting

// The mentions of the settings of replay.
const (
	ClosedCases Mention = "an alignment of closed cases"
	ListAll     Mention = "a table or a filter by verdict lists all"
)
