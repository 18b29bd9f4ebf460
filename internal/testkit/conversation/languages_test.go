package conversation

import (
	"strings"
	"testing"

	"github.com/unstuck/unstuck/internal/say"
	"github.com/unstuck/unstuck/internal/say/languages"
	"github.com/unstuck/unstuck/internal/testkit/fake"
)

func TestLanguages(t *testing.T) {
	t.Parallel()
	s := newStage(t, fake.Options{})
	for _, p := range s.platforms() {
		speaker := func(t *testing.T, tag string) fake.Person {
			name := t.Name() + tag
			p.Platform.(interface{ SetLanguage(person, tag string) }).SetLanguage(name, tag)
			return fake.Sit(t, p.Private(name))
		}
		// Discord tells a locale only with a command or a tap, so these are commands.
		t.Run("the app's, unless another is chosen/"+p.name, func(t *testing.T) {
			ann := speaker(t, "ru")
			ann.Command("solve", tiny)
			wantText(t, ann.AwaitText("Кратчайшее решение: 3 шага"), "красный (01)")
			ann.Command("language", "de")
			ann.AwaitText("auf Deutsch")
			ann.Command("solve", dead)
			ann.AwaitText("keine Lösung")
			ann.Command("language", "auto")
			ann.AwaitText("на языке твоего приложения")
			ann.Command("solve", level)
			ann.AwaitText("Кратчайшее решение: 17 шагов")
		})
		t.Run("a shared solution in its reader's/"+p.name, func(t *testing.T) {
			ann, bob := speaker(t, "fr"), speaker(t, "pt-BR")
			ann.Command("solve", tiny)
			bob.Command("show", codeIn(t, ann.AwaitText("3 étapes")))
			shown := bob.AwaitText("Solução mais curta: 3 passos")
			wantText(t, shown, "vermelho (01)")
			bob.TapOn(shown, "Passo a passo").AwaitText("Passos 1–3 de 3")
		})
		t.Run("typed words/"+p.name, func(t *testing.T) {
			ann := speaker(t, "de")
			ann.Command("play", "......\n..B...\nXXB...\n......\n......\n......")
			ann.AwaitText("bisher 0 Züge")
			ann.Say("Auto B hoch 1")
			ann.AwaitText("bisher 1 Zug")
			ann.Say("rückgängig")
			ann.Say("B runter 2, X rechts 4")
			ann.AwaitText("Gelöst: 2 Züge")
		})
		t.Run("our own colours/"+p.name, func(t *testing.T) {
			ann := speaker(t, "ru")
			ann.Command("solve", "red ? ?\nblue ? ?\nred ? ?\n*\n*")
			ann.AwaitText("Какой цвет открылся")
			ann.Say("жёлтый")
			ann.AwaitText("В колбе 1 открылся жёлтый")
			ann.Say("С") // the label of blue in her pictures
			ann.AwaitText("открылся синий")

			bob := speaker(t, "es-ES")
			bob.Command("solve", tiny)
			bob.AwaitText("3 pasos")
			bob.Say("tubo 2 es rojo rojo")
			bob.AwaitText("rojo aparece 3 veces")
		})
	}

	// The fakes refuse a menu that is beyond their platform's limits.
	t.Run("menus", func(t *testing.T) {
		discordLocales := map[string]string{"es": "es-ES", "pt": "pt-BR"}
		for _, l := range languages.All() {
			locale, regional := discordLocales[l.Tag]
			if !regional {
				locale = l.Tag
			}
			for platform, menu := range map[string]map[string]string{"telegram": s.telegram.Menu(l.Tag), "discord": s.discord.Menu(locale)} {
				for _, name := range strings.Fields("solve hint daily language help") {
					if want := l.Say(say.New(say.ID("command." + name))); menu[name] != want {
						t.Errorf("%s in %q describes /%s as %q, want %q", platform, l.Tag, name, menu[name], want)
					}
				}
			}
		}
	})
}
