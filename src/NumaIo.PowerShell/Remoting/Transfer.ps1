# Moves the named files piece by piece. Read takes names and an offset, and Write takes the pieces.
function Copy-Piece {
    param([string[]] $Names, [hashtable] $Hashes, [scriptblock] $Read, [scriptblock] $Write)

    $done = 0
    $offset = 0
    while ($done -lt $Names.Count) {
        $pieces = @(& $Read $Names[$done..[Math]::Min($done + 199, $Names.Count - 1)] $offset)
        foreach ($piece in $pieces) {
            $piece.Hash = $Hashes[$piece.Name]
            $done += [int] $piece.Last
            $offset = if ($piece.Last) { 0 } else { $piece.Offset + $piece.Bytes.Length }
        }
        & $Write $pieces
    }
}

# Sends the files whose hash differs there, and returns the path of the main one.
function Send-Payload {
    param([hashtable] $Server, [hashtable] $Payload, [string] $Place)

    $target = Join-RemotePath $Server $Place
    $there = Invoke-OnServer $Server 'Get-FolderHash' @{ Folder = $target; Names = [string[]] $Payload.Hashes.Keys }
    $stale = @($Payload.Hashes.Keys | Where-Object { $there[$_] -ne $Payload.Hashes[$_] })
    # Under -WhatIf, nothing that the server holds is changed.
    if ($stale -and $Server.Stage -and -not $Place.StartsWith($Server.Stage)) {
        return Send-Payload $Server $Payload "$($Server.Stage)/$Place"
    }
    Write-Verbose "Copying $($stale.Count) of $($Payload.Hashes.Count) files to $target"
    Copy-Piece $stale $Payload.Hashes -Read { Read-Piece $Payload.Folder $args[0] $args[1] } -Write {
        Assert-NotCancelled $Server
        Invoke-OnServer $Server 'Write-Piece' @{ Folder = $target; Pieces = $args[0]; Executable = $true }
    }
    Join-RemotePath $Server $Place, $Payload.Main
}

# A program's folder is named after its content, so that a new version never replaces one that a campaign is using.
function Send-Program {
    param([hashtable] $Server, [hashtable] $Payload)

    $fingerprint = [long] 0
    foreach ($hash in $Payload.Hashes.Values) {
        $fingerprint = $fingerprint -bxor [Convert]::ToInt64($hash.Substring(0, 12), 16)
    }
    Send-Payload $Server $Payload ('programs/{0:x12}' -f $fingerprint)
}

function Receive-Record {
    param([hashtable] $Server, [string] $Source)

    $there = Invoke-OnServer $Server 'Get-RecordHash' @{ Folder = $Source }
    $here = Get-FolderHash $Server.Folder @($there.Keys)
    # How the campaign ended comes last, so that a copy which was cut short never reads as complete.
    $stale = @($there.Keys | Where-Object { $here[$_] -ne $there[$_] } | Sort-Object { $_ -eq 'status.json' })
    foreach ($name in 'status.json', 'progress.json', 'scratch.json') {
        if (-not $there[$name] -and (Test-ResultsFolder $Server.Folder)) {
            [IO.File]::Delete((Join-Inside $Server.Folder $name))
        }
    }
    Copy-Piece $stale $there -Write { Write-Piece $Server.Folder $args[0] } -Read {
        Invoke-OnServer $Server 'Read-Piece' @{ Folder = $Source; Names = [string[]] $args[0]; Offset = $args[1] }
    }
}
