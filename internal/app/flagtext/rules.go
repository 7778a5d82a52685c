package flagtext

import (
	"maps"

	"github.com/ada/ada/internal/setting"
)

func init() {
	maps.Copy(spellings, map[setting.Mention]string{
		setting.InNow:    "--now:",
		setting.InZone:   "--zone:",
		setting.NameTime: "(--time names the column)",
	})
}
