using System.Runtime.Intrinsics.X86;
using NumaIo.Model.Machines;
using NumaIo.Platform.Probing;

namespace NumaIo.Platform.Facts;

internal sealed record Hypervisor(HypervisorRole Role, string? Vendor);

/// <summary>The three CPUID leaves that tell of a hypervisor, each as EAX, EBX, ECX and EDX.</summary>
internal static class HypervisorLeaves
{
    private const int FeaturesEcx = 8;
    private const int VendorText = 20;
    private const int PrivilegesEbx = 36;
    private const uint HypervisorPresent = 1u << 31;

    /// <summary>Hyper-V grants this privilege to its root partition only.</summary>
    private const uint CpuManagement = 1u << 12;

    private static readonly int[] Leaves = [1, 0x40000000, 0x40000003];

    public static ProbeResult Read() => X86Base.IsSupported
        ? new([.. Leaves.Select(leaf => X86Base.CpuId(leaf, 0)).SelectMany(leaf => new[] { leaf.Eax, leaf.Ebx, leaf.Ecx, leaf.Edx }).SelectMany(BitConverter.GetBytes)])
        : ProbeResult.Failed(-1, "this processor has no CPUID");

    public static Hypervisor Decode(RawBuffer leaves)
    {
        if ((leaves.U32(FeaturesEcx) & HypervisorPresent) == 0)
        {
            return new(HypervisorRole.None, null);
        }

        return leaves.Ascii(VendorText, 12) switch
        {
            "Microsoft Hv" => new((leaves.U32(PrivilegesEbx) & CpuManagement) != 0 ? HypervisorRole.Root : HypervisorRole.Guest, "Hyper-V"),
            "KVMKVMKVM" => new(HypervisorRole.Guest, "KVM"),
            "TCGTCGTCGTCG" => new(HypervisorRole.Guest, "QEMU, emulated"),
            "VMwareVMware" => new(HypervisorRole.Guest, "VMware"),
            "XenVMMXenVMM" => new(HypervisorRole.Guest, "Xen"),
            var other => new(HypervisorRole.Guest, other),
        };
    }
}
