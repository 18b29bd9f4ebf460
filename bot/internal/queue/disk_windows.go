package queue

import "golang.org/x/sys/windows"

func diskSpace(dir string) (free, total uint64, ok bool) {
	path, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(path, &free, &total, nil)
	}
	return free, total, err == nil
}
