package typed

import "strings"

// The few words that the reader knows, in lower case between spaces.
const (
	emptyWords = " empty blank none null nil free space пусто пустая пустой порожня leer vide vacío vacio vazio vuoto" +
		" vuota pusta boş kosong leeg 空 "
	colorWords = " red orange yellow green blue purple violet pink brown grey gray black white cyan magenta teal lime" +
		" navy sky mint olive beige tan gold silver aqua turquoise maroon lilac lavender peach coral indigo rose cream "
	// shadeWords are no colour on their own.
	shadeWords = " light dark pale deep bright hot neon baby sea royal forest grass lt dk "
	// chatWords mark a line as talk.
	chatWords = " level lvl stage puzzle game board sort tubes bottles colours colors help please pls solve stuck" +
		" hi hello hey thanks thank thx top bottom row the this is my уровень помогите спасибо nivel niveau "
)

func among(list, word string) bool {
	return word != "" && !strings.Contains(word, " ") && strings.Contains(list, " "+strings.ToLower(word)+" ")
}

// IsTalk reports whether word belongs in a title or a greeting.
func IsTalk(word string) bool { return among(chatWords, word) }

// MeansEmpty reports whether word says "empty" or is drawn like a gap, as "_",
// "..." and "---" are.
func MeansEmpty(word string) bool {
	return among(emptyWords, word) || word != "" && strings.Trim(word, "_.·•□▢∅") == "" ||
		len(word) > 2 && strings.Trim(word, "-") == ""
}
