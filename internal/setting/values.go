package setting

// The mentions of the listed values of a string variable.
const (
	InValues       Mention = "in the given lists of values:"
	StartElsewhere Mention = "set another initial value for it"
)
