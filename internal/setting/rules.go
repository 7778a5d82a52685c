package setting

// The mentions of the settings of rule books.
const (
	InNow    Mention = "in the given present time:"
	InZone   Mention = "in the given time zone:"
	NameTime Mention = "(another column can be named for the time)"
)
