package analysis

import (
	"github.com/ada/ada/internal/model"
	"github.com/ada/ada/internal/setting"
	"github.com/ada/ada/internal/source"
)

// NeedsFinal is the refusal of a question about final states, for a model that has none.
func NeedsFinal(m *model.Model, question string) error {
	if m.Net {
		return source.Errorf(m.File, 0, "%s needs a final marking, and the net has none and no single sink place; %s", question, setting.GiveFinalMarking)
	}
	return source.Errorf(m.File, 0, `%s needs a final state, and the model has none; mark one with "final": true, or %s`, question, setting.GiveFinalState)
}
