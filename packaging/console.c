/* cavein.com. A terminal does not wait for a windowed program, but it prefers a .com to an .exe of the same name. So this
   runs the .exe beside it with the same arguments, waits, and gives back its status. */

#include <stdio.h>
#include <windows.h>

int wmain(void) {
    static wchar_t program[32768];
    DWORD length = GetModuleFileNameW(NULL, program, ARRAYSIZE(program));
    wcscpy(program + length - 3, L"exe");

    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
        .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
        .hStdError = GetStdHandle(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION child;
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        fwprintf(stderr, L"error: cannot run %ls (Windows error %lu)\n", program, GetLastError());
        return 1;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
