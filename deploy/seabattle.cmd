@echo off
rem Runs the bot on Windows, and starts it again if it fails. Ctrl+C stops it.
title Sea Battle
cd /d "%~dp0.."
:start
py run.py run
if %errorlevel% equ 0 exit /b
rem Discord resets the token of a bot that connects more than 1,000 times in a day.
echo The bot has stopped. It starts again in 90 seconds.
py -c "import time; time.sleep(90)"
if %errorlevel% equ 0 goto start
