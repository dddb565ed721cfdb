@echo off
setlocal
title Hand and Foot Scorekeeper

if not exist "%~dp0scripts\double_click.py" goto zipped

rem Each is tried by running it, since Windows has a python.exe that only points to its Store.
for %%P in ("py -3" "python" "python3") do (
    call %%~P -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul && set "PYTHON=%%~P" && goto found
)
echo The scorekeeper needs Python 3.11 or newer, which is free. This computer does not have it yet.
echo.
echo 1. Go to https://www.python.org/downloads/ and download Python.
echo 2. Open the download, and follow its steps. If it offers "Add python.exe to PATH", check that box.
echo 3. Double-click this file again.
goto failed

:zipped
echo This file needs the rest of its folder. Right-click the ZIP file, choose "Extract All",
echo and then double-click this file in the folder that it makes.
goto failed

:found
call %PYTHON% "%~dp0scripts\double_click.py" %* && exit /b 0

:failed
echo.
pause
exit /b 1
