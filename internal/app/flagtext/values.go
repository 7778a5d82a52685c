package flagtext

import (
	"maps"

	"github.com/ada/ada/internal/setting"
)

func init() {
	maps.Copy(spellings, map[setting.Mention]string{
		setting.InValues:       "--values:",
		setting.StartElsewhere: "give another with --init",
	})
}
