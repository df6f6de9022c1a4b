package dev.sepia.api.web;

import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.boot.tomcat.ConfigurableTomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.stereotype.Component;

/**
 * Gives a request the system thread that was last idle, whose caches and connection are warm. Only when all are busy does
 * it get a virtual one, which is woken through two others after each reply from PostgreSQL. {@link LoadShedding} sets the limit.
 */
@Component
class RequestThreads implements WebServerFactoryCustomizer<ConfigurableTomcatWebServerFactory> {
    private static final int SYSTEM_THREADS = 128;

    @Override
    public void customize(ConfigurableTomcatWebServerFactory tomcat) {
        var threads = new ThreadPoolExecutor(
                0,
                SYSTEM_THREADS,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                Thread.ofPlatform().name("request-", 0).daemon().factory(),
                (request, _) -> Thread.startVirtualThread(request));
        tomcat.addConnectorCustomizers(
                connector -> connector.getProtocolHandler().setExecutor(threads));
    }
}
