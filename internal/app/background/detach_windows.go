package background

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached lets a process outlive the console and the group that started it.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
}
