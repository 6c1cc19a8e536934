#include "grader/classroom/desk/server.hpp"

#include <fcntl.h>
#include <httplib.h>

#include "base/input/input_error.hpp"
#include "grader/classroom/desk/desk.hpp"
#include "grader/classroom/desk/proposal.hpp"
#include "grader/classroom/reports/page.hpp"
#include "grader/system/installation.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using httplib::Request;
using httplib::Response;
using Handling = httplib::Server::HandlerResponse;

constexpr std::size_t maxBodyBytes = 256 << 10;
constexpr const char* javascript = "application/javascript; charset=utf-8";
const fs::path debianScripts = "/usr/share/javascript";

/// Nothing runs but our own scripts, and nothing is loaded from anywhere else.
constexpr const char* contentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "media-src 'self'; connect-src 'self'; worker-src 'self'; font-src data:; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'";

struct Refusal {
  int status;
  std::string why;
};

void sendJson(Response& response, const Reply& reply) {
  // The library would compress a plain "application/json", which takes longer than sending it.
  response.set_content(reply.dump(-1, ' ', false, Reply::error_handler_t::replace),
                       "application/json; charset=utf-8");
}

void refuse(Response& response, const Refusal& refusal) {
  response.status = refusal.status;
  sendJson(response, {{"error", refusal.why}});
}

bool isOwnHost(const std::string& hostAndPort, const DeskAddress& address) {
  const std::size_t colon = hostAndPort.ends_with(']') ? std::string::npos : hostAndPort.rfind(':');
  const std::string host = lowerCase(hostAndPort.substr(0, colon));
  return host == "127.0.0.1" || host == "localhost" || host == "[::1]" || host == address.host ||
         address.origin.ends_with("//" + hostAndPort);
}

bool isFromElsewhere(const Request& request, const DeskAddress& address) {
  const std::string host = request.get_header_value("Host");
  if (!isOwnHost(host, address)) return true;
  const std::string origin = request.get_header_value("Origin");
  const bool isProxied = !origin.empty() && origin == address.origin;
  if (request.has_header("Origin") && origin != "http://" + host && !isProxied) return true;
  // A marker's link may be in an email, or on another site.
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const bool isArrival = request.method == "GET" && request.path == "/" &&
                         request.get_header_value("Sec-Fetch-Dest") == "document";
  return (site == "cross-site" || site == "same-site") && !isArrival;
}

/// Asked before the body is read.
std::optional<Refusal> refusalOf(const Request& request, Desk& desk, const DeskAddress& address) {
  if (isFromElsewhere(request, address)) {
    return Refusal{403,
                   "this request is from another origin; if that is your proxy, name it with "
                   "--origin"};
  }
  if (desk.markerWith(request.get_param_value("key")).empty()) {
    return Refusal{401, "this needs a marker's key; ask the instructor for your link"};
  }
  if (request.method == "GET" || request.method == "HEAD") return {};
  if (request.method != "POST") return Refusal{405, "the desk takes only GET and POST"};
  const std::string length = request.get_header_value("Content-Length");
  if (length.empty() || !isAllDigits(length) || request.has_header("Transfer-Encoding") ||
      request.has_header("Content-Encoding")) {
    return Refusal{411, "a POST needs a Content-Length, and a body that is not encoded"};
  }
  if (length.size() > 9 || std::stoul(length) > maxBodyBytes) {
    return Refusal{413, fmt::format("a request may have at most {} KiB", maxBodyBytes >> 10)};
  }
  if (!request.get_header_value("Content-Type").starts_with("application/json")) {
    return Refusal{415, "a POST takes application/json"};
  }
  return {};
}

DeskRequest deskRequest(const Request& request, Desk& desk) {
  const std::string marker = desk.markerWith(request.get_param_value("key"));
  if (marker.empty()) throw Forbidden("this link has been withdrawn");
  return {marker, {request.params.begin(), request.params.end()}, request.body};
}

/// Debian 12's version of the library does not hold a range to the size of the content, and answers
/// an open one in a way that browsers refuse. So a range is closed here, or dropped.
void closeRange(const Request& request, ssize_t size) {
  httplib::Ranges& ranges = const_cast<Request&>(request).ranges;
  if (ranges.size() != 1 || ranges[0].first < 0 || ranges[0].first >= size) return ranges.clear();
  ssize_t& last = ranges[0].second;
  if (last < ranges[0].first || last >= size) last = size - 1;
}

void sendFile(const Request& request, Response& response, const fs::path& file,
              const std::string& type) {
  const auto opened = std::make_shared<Descriptor>(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  const off_t size = lseek(opened->number(), 0, SEEK_END);
  if (size < 0) throw InputError("this file is not there now");
  closeRange(request, size);
  if (size == 0) return response.set_content("", type);
  response.set_header("Accept-Ranges", "bytes");
  response.set_content_provider(
      static_cast<std::size_t>(size), type,
      [opened](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        std::string piece(std::min<std::size_t>(length, 1 << 16), '\0');
        const ssize_t got =
            pread(opened->number(), piece.data(), piece.size(), static_cast<off_t>(offset));
        return got > 0 && sink.write(piece.data(), static_cast<std::size_t>(got));
      });
}

/// A browser never opens what a student handed in as a page. The desk's script draws a PDF.
void sendSubmitted(const Request& request, Response& response, const fs::path& file) {
  const std::map<std::string, std::string> types{{".mp4", "video/mp4"},  {".m4v", "video/mp4"},
                                                 {".mov", "video/mp4"},  {".webm", "video/webm"},
                                                 {".mkv", "video/webm"}, {".ogv", "video/ogg"},
                                                 {".jpg", "image/jpeg"}, {".gif", "image/gif"}};
  const auto type = types.find(lowerCase(file.extension()));
  sendFile(request, response, file,
           type != types.end() ? type->second : "application/octet-stream");
  response.set_header("Content-Disposition", "attachment");
}

fs::path pageFolder() {
  return sourceFolder() / "grader/classroom/desk/page";
}

/// Each request needs the key, which an import would not carry. So the scripts go as one.
std::string deskScript() {
  std::set<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(pageFolder())) {
    if (file.extension() == ".js") files.insert(file);
  }
  std::string script = "\"use strict\";\n" + templateText("plain_letters.js");
  for (const fs::path& file : files) script += readFile(file);
  return script;
}

/// False if the page has no such part.
bool sendPagePart(const Request& request, Response& response) {
  const std::map<std::string, fs::path> libraries{
      {"/highlight.js", "highlight.js/highlight.min.js"},
      {"/pdf.js", "pdf/build/pdf.js"},
      {"/pdf.worker.js", "pdf/build/pdf.worker.js"}};
  const std::string& path = request.path;
  if (libraries.contains(path)) {
    sendFile(request, response, debianScripts / libraries.at(path), javascript);
  } else if (path == "/desk.js") {
    response.set_content(deskScript(), javascript);
  } else if (path == "/desk.css") {
    response.set_content(templateText("page.css") + readFile(pageFolder() / "desk.css"),
                         "text/css");
  } else if (path == "/") {
    const PageFields fields{{"key", request.get_param_value("key")}};
    response.set_content(fillTemplate(pageFolder() / "desk.html", fields), "text/html");
  } else {
    return false;
  }
  return true;
}

void respond(const Request& request, Response& response, Desk& desk) {
  const bool isPost = request.method == "POST";
  if (!isPost && request.path == "/file") {
    return sendSubmitted(request, response, desk.fileFor(deskRequest(request, desk)));
  }
  if (!isPost && sendPagePart(request, response)) return;
  Reply reply;
  if (request.path.starts_with("/api/")) {
    const std::string name = request.path.substr(5);
    const DeskRequest asked = deskRequest(request, desk);
    reply = isPost ? desk.act(name, asked) : desk.show(name, asked);
  }
  reply.is_null() ? refuse(response, {404, "the desk has no such page"})
                  : sendJson(response, reply);
}

void respondOrRefuse(const Request& request, Response& response, Desk& desk) {
  try {
    respond(request, response, desk);
  } catch (const InputError& error) {
    refuse(response, {400, error.what()});
  } catch (const Forbidden& error) {
    refuse(response, {403, error.what()});
  } catch (const std::exception& error) {
    refuse(response, {500, error.what()});
  }
  if (!response.body.empty()) closeRange(request, 0);
}

void configure(httplib::Server& server, Desk& desk, const DeskAddress& address) {
  // A browser keeps several connections open, and each takes a thread.
  server.new_task_queue = [] { return new httplib::ThreadPool(64); };
  server.set_tcp_nodelay(true).set_payload_max_length(maxBodyBytes);
  // A refused request's body is left unread, so nothing may follow it on its connection.
  server.set_keep_alive_max_count(1);
  // The library's own options would let a second desk share the port.
  server.set_socket_options([](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_default_headers({{"Content-Security-Policy", contentPolicy},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    const std::optional<Refusal> refusal = refusalOf(request, desk, address);
    if (!refusal && request.method == "POST") return Handling::Unhandled;
    refusal ? refuse(response, *refusal) : respondOrRefuse(request, response, desk);
    if (refusal) closeRange(request, 0);
    return Handling::Handled;
  });
  server.Post("/api/[a-z]{1,20}", [&](const Request& request, Response& response) {
    respondOrRefuse(request, response, desk);
  });
  server.set_error_handler(
      httplib::Server::HandlerWithResponse([](const Request& request, Response& response) {
        if (!response.body.empty()) return Handling::Unhandled;
        closeRange(request, 0);
        refuse(response,
               {response.status, response.status == 404 ? "the desk has no such page"
                                                        : "this request is malformed or too long"});
        return Handling::Handled;
      }));
}

}  // namespace

void serveDesk(Desk& desk, const DeskAddress& address, const std::function<void(int)>& listening) {
  httplib::Server server;
  configure(server, desk, address);
  int port = address.port;
  if (port == 0 ? (port = server.bind_to_any_port(address.host)) < 0
                : !server.bind_to_port(address.host, port)) {
    throw InputError("cannot listen on {} at port {}; is it in use?", address.host, address.port);
  }
  listening(port);
  server.listen_after_bind();
  throw std::runtime_error("the desk has stopped listening");
}

}  // namespace tumble
