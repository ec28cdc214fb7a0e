@echo off
setlocal
rem -I and this keep out the settings of any other Python.
set "MPLBACKEND="
"%~dp0python\python.exe" -I -m samurai_sim.cli.desktop commands %*
exit /b %errorlevel%
