package message

import (
	"path"
	"slices"
	"strings"

	"github.com/unstuck/unstuck/internal/say"
)

const (
	maxImageBytes = 20 << 20
	maxTextBytes  = 4 << 20
)

// UploadLimit returns the most bytes that u may have.
func UploadLimit(u *Upload) int64 {
	if u.isText() {
		return maxTextBytes
	}
	return maxImageBytes
}

// TooLarge returns the Problem of an upload that is past its limit.
func TooLarge(u *Upload) say.Text {
	if u.isText() {
		return say.New("upload.text_too_large", "Limit", maxTextBytes>>20)
	}
	return say.New("upload.picture_too_large", "Limit", maxImageBytes>>20)
}

// IsMedia reports whether u claims to be something that holds no text.
func (u *Upload) IsMedia() bool {
	family, _, _ := strings.Cut(u.Type, "/")
	return slices.Contains([]string{"image", "video", "audio"}, family) || u.Type == "application/pdf"
}

func (u *Upload) isText() bool {
	extension := strings.ToLower(path.Ext(u.Name))
	return strings.HasPrefix(u.Type, "text/") || slices.Contains([]string{".txt", ".xsb", ".sok", ".slc"}, extension)
}
