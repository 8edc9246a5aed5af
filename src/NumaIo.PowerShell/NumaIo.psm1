Set-StrictMode -Version 3.0

$ModuleRoot = $PSScriptRoot
foreach ($folder in 'Private', 'Remoting', 'Commands') {
    foreach ($file in [IO.Directory]::GetFiles([IO.Path]::Combine($ModuleRoot, $folder), '*.ps1')) {
        . $file
    }
}

Register-Completer
Register-CellText
Export-ModuleMember -Function '*-NumaIo*'
