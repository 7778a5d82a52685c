package result

// Options are the settings of a call that can change its verdict, as they were given. A default is left out.
type Options struct {
	Init   string   `json:"init,omitempty"`
	Final  string   `json:"final,omitempty"`
	Values []string `json:"values,omitempty"`
	Allow  []string `json:"allow,omitempty"`
	Writes string   `json:"writes,omitempty"`
	Tables []string `json:"tables,omitempty"` // the files of decisions that a diagram could call

	// Of a repair.
	By              string `json:"by,omitempty"`
	KeepTransitions bool   `json:"keep_transitions,omitempty"`
	Log             string `json:"log,omitempty"`

	// The limits on the work are given with an unknown verdict, the only one that they can cause.
	Timeout   string `json:"timeout,omitempty"`
	MaxStates int    `json:"max_states,omitempty"`
}
