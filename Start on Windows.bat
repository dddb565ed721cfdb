@echo off
setlocal
title Hand and Foot Scorekeeper

if not exist "%~dp0scripts\double_click.py" goto zipped

set "PYTHON="
call :try "py -3"
call :try "python"
call :try "python3"
if defined PYTHON goto found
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
call %PYTHON% "%~dp0scripts\double_click.py" %*
if "%errorlevel%"=="0" exit /b 0

:failed
echo.
pause
exit /b 1

:try
rem Each is tried by running it, since Windows has a python.exe that only points to its Store.
if defined PYTHON exit /b
call %~1 -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>nul
if "%errorlevel%"=="0" set "PYTHON=%~1"
exit /b
