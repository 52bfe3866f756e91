@echo off
rem Runs Stepgrad on the Java in JAVA_HOME or on PATH. JAVA_OPTS adds JVM options.
setlocal

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

set "jar=cli\stepgrad-cli.jar"
set "options=-XX:+UseSerialGC -XX:TieredStopAtLevel=1"
if "%~1"=="train" set "options=-XX:+UseSerialGC"
for %%c in (serve tenants keys backup) do if "%~1"=="%%c" set "jar=gateway\quarkus-run.jar"
if "%~1"=="engine-service" set "jar=engine-service\quarkus-run.jar"
if "%~1"=="render-service" set "jar=render-service\quarkus-run.jar"
if not "%jar%"=="cli\stepgrad-cli.jar" set "options=-Xmx512m -XX:+UseParallelGC -XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9 -XX:GCTimeLimit=80 -XX:GCHeapFreeLimit=10 --add-modules=ALL-SYSTEM"

rem Stepgrad writes UTF-8. The console gets its own code page back afterwards.
for /f "tokens=2 delims=:." %%p in ('chcp') do set "page=%%p"
chcp 65001 >nul <nul
"%java%" %options% %JAVA_OPTS% -jar "%~dp0..\lib\%jar%" %*
set "status=%errorlevel%"
chcp %page% >nul <nul
exit /b %status%
