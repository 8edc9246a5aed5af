function ConvertFrom-ToolOutput {
    param([hashtable] $Output, [switch] $KeepNames)

    $json = $Output.Stdout.Trim()
    if (-not ($json.StartsWith('{') -and $json.EndsWith('}'))) {
        throw (New-Failure 'executable-failed' "numaio ended with exit code $($Output.ExitCode) and gave no answer. $($Output.Stderr)".Trim())
    }
    if (-not $KeepNames) {
        # Names start with a capital in PowerShell. Changing the text is far quicker than copying every object.
        foreach ($letter in 'abcdefghijklmnopqrstuvwxyz'.ToCharArray()) {
            $json = [regex]::Replace($json, "`"$letter(?=\w*`":)", '"' + [char]::ToUpperInvariant($letter))
        }
    }
    $document = ConvertFrom-Json $json
    $failure = Get-Value $document 'Error'
    if ($failure) {
        throw (New-Failure $failure.Id ($failure.Message + (Get-ParameterHint $failure.Message)))
    }
    $document
}

# Null where the object has no such property.
function Get-Value {
    param([psobject] $InputObject, [string] $Name)

    if ($null -ne $InputObject -and $InputObject.PSObject.Properties[$Name]) {
        $InputObject.$Name
    }
}

# Names the type of each object, and of those in the properties that Parts lists.
function Add-TypeName {
    param([psobject[]] $InputObject, [string] $Name, [hashtable] $Parts = @{})

    foreach ($item in $InputObject) {
        $item.PSObject.TypeNames.Insert(0, "NumaIo.$Name")
        foreach ($property in $Parts.Keys) {
            $null = Add-TypeName (Get-Value $item $property) $Parts[$property]
        }
        $item
    }
}

function ConvertTo-Result {
    param([psobject] $Document)

    # PowerShell 7 reads these as dates, and Windows PowerShell as text.
    foreach ($name in 'StartedAt', 'FinishedAt') {
        if ($Document.$name) {
            $Document.$name = ([datetime] $Document.$name).ToLocalTime()
        }
    }
    $null = Add-TypeName $Document.Points 'Point' @{ Drives = 'DriveResult' }
    foreach ($point in $Document.Points) {
        $null = Add-TypeName (Get-Value $point 'Streams') 'StreamResult' @{ Drives = 'DriveResult' }
    }
    Add-TypeName $Document 'Result' @{ Findings = 'Finding'; Verdicts = 'Verdict'; Health = 'Health'; Tuning = 'Tuning'; Memory = 'Memory' }
}

# A state that a script can test is easily missed by someone who pipes the result on.
function Write-ResultWarning {
    param([psobject] $Result, [string] $Prefix)

    if ($Result.State -in 'paused', 'interrupted') {
        Write-Warning "${Prefix}The campaign is $($Result.State), and the same command goes on with it. $($Result.Note)".Trim()
    }
    if ($Result.FailedRuns) {
        Write-Warning "${Prefix}Failed runs, which are in no figure: $(@($Result.FailedRuns).Count). See the FailedRuns property or the report."
    }
}
