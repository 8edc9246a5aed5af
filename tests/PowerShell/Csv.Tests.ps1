BeforeAll {
    . (Join-Path $PSScriptRoot 'Support/Lab.ps1')
    $lab = Enter-Lab
    $plan = Get-NumaIoPlan four-corners -Machine epyc-7702p-nps4 -DriveCount 2
    $point = @($plan.Points | Where-Object DriveCount -eq 2)[0]
}

AfterAll { Exit-Lab $lab }

# Examples.Tests.ps1 sends the output of every command through Export-Csv.
Describe 'A list in a property' {
    It 'is written to CSV as its items' {
        $point | Select-Object Destroys, Drives | Export-Csv point.csv -NoTypeInformation
        $row = Import-Csv point.csv
        $row.Destroys -split '; ' | Should -Be $point.Drives.Serial
        ($point.Drives[0] | ConvertTo-Csv -NoTypeInformation | ConvertFrom-Csv).Cpus | Should -Match '^0:\d+; 0:\d+'
        $row.Drives | Should -Be $row.Destroys
        ($plan | ConvertTo-Csv -NoTypeInformation | ConvertFrom-Csv).Applications | Should -BeExactly ''
    }

    It 'is still an array' {
        $serials = $point.Destroys
        $serials -is [array] | Should -BeTrue
        $serials.GetType() | Should -Be ([object[]])
        $serials.Count, $serials.Length, @($serials).Count, ($serials + 'more').Count | Should -Be 2, 2, 2, 3
        $serials -contains $serials[-1] | Should -BeTrue
        "$($point.Destroys)" | Should -Be "$($serials[0]) $($serials[1])"
        [bool] $plan.Applications | Should -BeFalse
    }

    It 'is still a list in JSON, also with the Count alias of Windows PowerShell' {
        $started = Start-Script {
            Update-TypeData -TypeName System.Array -MemberType AliasProperty -MemberName Count -Value Length -Force
            Get-NumaIoDrive -Machine epyc-7702p-nps4 | Select-Object -First 1 -Property InUse | ConvertTo-Json -Compress
            [pscustomobject]@{ Plain = [psobject]::new(@(1, 2)) } | ConvertTo-Json -Compress
        }
        Receive-Script $started | Should -Be '{"InUse":[]}', '{"Plain":{"value":[1,2],"Count":2}}'
    }
}

Describe 'An object in a property' {
    It 'is written to CSV with all its values' {
        $point = (Invoke-NumaIoCampaign one-file.json run -WarningAction SilentlyContinue).Points[0]
        ($point | ConvertTo-Csv -NoTypeInformation | ConvertFrom-Csv).LatencyMs | Should -Match "Read=@\{[^}]*P99=$($point.LatencyMs.Read.P99);"
    }
}
