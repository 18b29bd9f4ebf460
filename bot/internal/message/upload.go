package message

import (
	"fmt"
	"path"
	"slices"
	"strings"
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
func TooLarge(u *Upload) string {
	if u.isText() {
		return fmt.Sprintf("That file is too large. The limit is 64 KiB for a puzzle and %d MiB for a level collection.", maxTextBytes>>20)
	}
	return fmt.Sprintf("That file is too large. The limit is %d MB for a picture.", maxImageBytes>>20)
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
