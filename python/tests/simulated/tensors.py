"""How tensors on "cuda" behave under the plug-in."""

import torch


def test_the_gpu():
    assert torch.cuda.is_available()
    assert torch.cuda.get_device_capability() == (9, 0)
    assert torch.cuda.get_device_properties("cuda").multi_processor_count > 1


def test_results_stay_on_their_device():
    host, gpu = torch.ones(3), torch.ones(3, device="cuda")
    for tensor in gpu + 1, gpu[1:], torch.empty_like(gpu), torch.cat([gpu, gpu]), host.cuda(), host.to(gpu.device):
        assert tensor.is_cuda and tensor.device == torch.device("cuda:0")
    for tensor in host + 1, gpu.cpu(), gpu.to("cpu"), host.copy_(gpu), torch.empty_like(gpu, device="cpu"):
        assert not tensor.is_cuda and tensor.device.type == "cpu"


def test_only_a_change_of_device_copies():
    host = torch.zeros(3)
    gpu = host.cuda()
    back = gpu.cpu()
    assert gpu.cuda() is gpu and host.cpu() is host
    gpu += 1
    assert (host.sum(), gpu.sum(), back.sum()) == (0, 3, 0)


def test_memory_is_aligned_as_cuda_does():
    tensors = [torch.empty(size, device="cuda") for size in range(1, 20)]
    assert {tensor.data_ptr() % 256 for tensor in tensors} == {0}


def test_growing():
    assert torch.ones(2, device="cuda").resize_(100)[:2].tolist() == [1, 1]


def test_default_device_generators_and_modules():
    with torch.device("cuda"):
        assert torch.rand(2, generator=torch.Generator(device="cuda")).is_cuda
    layer = torch.nn.Linear(2, 1).to("cuda")
    layer(torch.ones(2, device="cuda")).sum().backward()
    assert layer.bias.is_cuda and layer.bias.grad.is_cuda and layer.bias.grad.item() == 1
