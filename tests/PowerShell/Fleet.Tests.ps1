BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
}

AfterAll { Exit-Lab $lab }

# None of these opens a connection.
Describe 'A campaign on many servers' {
    BeforeAll { Mock Invoke-OnEachServer -ModuleName NumaIo { throw 'A connection would have been opened.' } }

    It 'refuses <Case> before it starts anything' -ForEach @(
        @{ Case = 'one BMC for two servers'; Message = '*BMC of one server*'; More = @{ Bmc = 'localhost' } }
        @{ Case = 'a server that PerHost leaves out'; Message = '*no table for two.invalid*'; More = @{ PerHost = @{ 'one.invalid' = @{} } } }
        @{ Case = 'a mistyped key in PerHost'; Message = "*cannot set 'Drives'*"; More = @{ PerHost = @{ 'one.invalid' = @{ Drives = 'S1' } } } }
        @{ Case = 'an empty list of drives in PerHost'; Message = '*list of drives is empty*'; More = @{ PerHost = @{ 'one.invalid' = @{ Drive = @() } } } }
    ) {
        { Invoke-NumaIoCampaign quick refused -ComputerName one.invalid, two.invalid @More -WhatIf -ErrorAction Stop } | Should -Throw $Message
    }

    It 'gives each WinRM server a connection and a folder name of its own' {
        $credential = [pscredential]::new('lab\admin', [Security.SecureString]::new())
        $servers = InModuleScope NumaIo -Parameters @{ Credential = $credential } {
            Get-Server @{ ComputerName = 'Lab-01', 'lab-01', 'lab-02'; UseSSL = $true; Credential = $Credential }
            Get-Server @{ ComputerName = 'lab-01'; Port = 6000 }
        }
        $servers.Name | Should -Be 'lab-01', 'lab-02', 'lab-01-6000'
        $servers.ConnectionInfo.ConnectionUri.AbsoluteUri | Should -Be 'https://lab-01:5986/wsman', 'https://lab-02:5986/wsman', 'http://lab-01:6000/wsman'
        $servers[1].ConnectionInfo.Credential.UserName | Should -Be 'lab\admin'
    }

    It 'takes along the files that a campaign names, but not those that it measures or mentions in a comment' {
        'specs/a.json', 'campaigns/run me.sh', 'campaigns/data.dat', 'campaigns/old.json' | ForEach-Object { $null = Write-Text $_ '' }
        $path = Write-Text 'campaigns/c.json' @'
{ "description": "see http://lab", "validation": { "specs": ["../specs/a.json"] }, // "old.json"
  "targets": { "files": [ /* ] */ "data.dat" ] }, "applications": [ { "program": "./run me.sh" } ] }
'@
        $payload = InModuleScope NumaIo -Parameters @{ Path = $path } { Get-CampaignPayload $Path }
        $payload.Main | Should -Be 'campaigns/c.json'
        $payload.Hashes.Keys | Sort-Object | Should -Be 'campaigns/c.json', 'campaigns/run me.sh', 'specs/a.json'
    }

    It 'keeps no file that arrives <Case>' -ForEach @(@{ Case = 'changed'; Name = 'a'; Message = '*changed*' }, @{ Case = 'for another folder'; Name = '../b'; Message = '*not inside*' }) {
        $piece = @{ Name = $Name; Offset = 0; Bytes = [byte[]] (1, 2); Last = $true; Hash = '00' }
        { InModuleScope NumaIo -Parameters @{ Folder = Join-Path $lab.Folder 'in'; Piece = $piece } { Write-Piece $Folder $Piece } } | Should -Throw $Message
        "in/$Name" | Should -Not -Exist
    }

    It 'resumes once after one restart of a server, and then collects' {
        InModuleScope NumaIo {
            $server = @{ Settings = @{}; Facts = @{ Boot = 'second'; Runtime = 'linux-x64' }; StartBoot = 'first'; Resumes = 0; Cancelled = $false; CampaignFiles = $null }
            Mock Invoke-OnServer { @{ Running = $false; Progress = $null } }
            Mock Invoke-RemoteTool { [pscustomobject]@{ State = 'interrupted' } }
            Mock Get-ToolPayload { @{} }
            Mock Send-Program { 'numaio' }
            Wait-HostCampaign $server 'results' 3>$null
            Should -Invoke Invoke-RemoteTool -Times 1 -Exactly -ParameterFilter { $Arguments[0] -eq 'run' -and $Arguments -contains '--detach' }
        }
    }

    It 'will <Next> when the campaign is <State> <When>' -ForEach @(
        @{ Next = 'resume'; State = 'interrupted'; When = 'after a restart'; Restarted = $true; Unattended = $false; Idle = 0; Resumes = 0 }
        @{ Next = 'collect'; State = 'interrupted'; When = 'after a fourth restart'; Restarted = $true; Unattended = $false; Idle = 0; Resumes = 3 }
        @{ Next = 'collect'; State = 'interrupted'; When = 'because somebody stopped it'; Restarted = $false; Unattended = $false; Idle = 0; Resumes = 0 }
        @{ Next = 'collect'; State = 'paused'; When = 'for a change by hand'; Restarted = $false; Unattended = $false; Idle = 0; Resumes = 0 }
        @{ Next = 'wait'; State = 'paused'; When = 'for its own restart'; Restarted = $false; Unattended = $true; Idle = 1; Resumes = 0 }
        @{ Next = 'wait'; State = 'interrupted'; When = 'and its start-up task is due'; Restarted = $true; Unattended = $true; Idle = 1; Resumes = 0 }
        @{ Next = 'collect'; State = 'paused'; When = 'and its start-up task never came'; Restarted = $true; Unattended = $true; Idle = 11; Resumes = 0 }
    ) {
        InModuleScope NumaIo -Parameters $_ { Get-NextStep $State $Restarted $Unattended ([timespan]::FromMinutes($Idle)) $Resumes } | Should -Be $Next
    }
}
