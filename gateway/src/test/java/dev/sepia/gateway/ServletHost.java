package dev.sepia.gateway;

import jakarta.servlet.Servlet;
import java.net.InetAddress;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServer;

/** One servlet on a free loopback port. */
final class ServletHost implements AutoCloseable {
    private final WebServer server;

    ServletHost(Servlet servlet) {
        TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(0);
        factory.setAddress(InetAddress.ofLiteral("127.0.0.1"));
        server = factory.getWebServer(context -> {
            var registration = context.addServlet("servlet", servlet);
            registration.setAsyncSupported(true);
            registration.addMapping("/");
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getPort();
    }

    @Override
    public void close() {
        server.stop();
        server.destroy();
    }
}
