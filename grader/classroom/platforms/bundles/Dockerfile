# This image holds no solution, hidden check or seed. For Autolab, give its own autograding image
# as BASE.
ARG BASE=debian:12
FROM ${BASE}
COPY . /opt/tumble
RUN bash /opt/tumble/setup.sh
