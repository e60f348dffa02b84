#pragma once

#include <QtGlobal>

#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

namespace tinct::test {

/// While it lives, file permissions bind this thread even if it is root's.
class Unprivileged {
public:
    Unprivileged()
    {
        call(SYS_capget, m_before);
        Capabilities lowered = m_before;
        lowered[0].effective &= ~(CAP_TO_MASK(CAP_DAC_OVERRIDE) | CAP_TO_MASK(CAP_DAC_READ_SEARCH));
        call(SYS_capset, lowered);
    }
    Unprivileged(const Unprivileged&) = delete;
    Unprivileged& operator=(const Unprivileged&) = delete;
    ~Unprivileged() { call(SYS_capset, m_before); }

private:
    using Capabilities = std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3>;

    static void call(long number, Capabilities& capabilities)
    {
        __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
        if (::syscall(number, &header, capabilities.data()) != 0) {
            qFatal("Cannot change this thread's capabilities");
        }
    }

    Capabilities m_before{};
};

} // namespace tinct::test
