@echo off
setlocal
title samurai-sim
if not exist "%~dp0python\python.exe" goto still_zipped
rem -I and this keep out the settings of any other Python.
set "MPLBACKEND="
"%~dp0python\python.exe" -I -m samurai_sim.cli.desktop studio %*
set status=%errorlevel%
if not %status%==0 pause
exit /b %status%

:still_zipped
echo Faites un clic droit sur le fichier zip, choisissez "Extraire tout", puis ouvrez Studio dans le nouveau dossier.
echo Right-click the zip file, choose "Extract All", then open Studio in the new folder.
pause
exit /b 1
