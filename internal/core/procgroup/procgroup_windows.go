package procgroup

import (
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// On Windows a group is a job, which the system ends when its handle closes.
type system struct {
	job windows.Handle
	pid uint32
}

// Shell returns a command that gives line to the system's shell.
func Shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}

func (s *system) start(cmd *exec.Cmd, _ string) (err error) {
	if s.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
	if err = cmd.Start(); err == nil {
		s.pid = uint32(cmd.Process.Pid)
		if err = s.adopt(); err != nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
	}
	if err != nil {
		s.kill()
	}
	return err
}

func (s *system) adopt() error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(s.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return err
	}
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, s.pid)
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(process) }()
	return windows.AssignProcessToJobObject(s.job, process)
}

func (s *system) interrupt() bool {
	return windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, s.pid) == nil
}

func (s *system) kill() { _ = windows.CloseHandle(s.job) }
