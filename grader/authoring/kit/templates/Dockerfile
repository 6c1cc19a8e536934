FROM debian:12

# The setup script holds the one list of what the kit needs. The rest is for the editor, the debugger
# and scripts/view-in-browser.
COPY scripts/setup /tmp/kit/scripts/setup
RUN packages=$(bash /tmp/kit/scripts/setup --list-packages) \
  && apt-get update \
  && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $packages \
    ca-certificates gdb git less openssh-client sudo \
    novnc procps tigervnc-standalone-server tigervnc-tools websockify xauth \
  && rm -rf /tmp/kit /var/lib/apt/lists/*

RUN useradd --create-home --shell /bin/bash student \
  && echo 'student ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/student \
  && chmod 440 /etc/sudoers.d/student

ENV LANG=C.UTF-8
USER student
