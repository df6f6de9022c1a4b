package dev.sepia.e2e.soak;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.sepia.activities.fixtures.TestRepository;
import dev.sepia.activities.sandbox.Sandbox;
import dev.sepia.e2e.stack.Modules;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;

/** Where the soak's module creates its resources. It owes nothing to Sepia's records, so it can be held against them. */
final class Cloud implements AutoCloseable {
    private static final String RESOURCE = """
            resource "terraform_data" "NAME" {
              triggers_replace = TRIGGER
              provisioner "local-exec" {
                command = "sh tell.sh create ${self.id} ${var.capsule} ${var.edition} terraform_data.NAME"
              }
              provisioner "local-exec" {
                when    = destroy
                command = "sh tell.sh delete ${self.id}"
              }
            }
            """;

    private final ServerSocket server = new ServerSocket(0, 0, InetAddress.ofLiteral("127.0.0.1"));
    private final Set<Resource> created = ConcurrentHashMap.newKeySet();
    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private final AtomicReference<Hold> next = new AtomicReference<>();

    /** OpenTofu draws the id as it applies, and each plan has an edition of its own. */
    record Resource(String id, String capsule, int edition, String address) {}

    private record Hold(CountDownLatch reached, CountDownLatch released) {}

    Cloud() throws IOException {
        Thread.startVirtualThread(this::serve);
    }

    /** Each edition replaces both resources. Like a provider, it repeats a request until it is answered. */
    TestRepository module() {
        TestRepository repository = Modules.of("""
                variable "capsule" { type = string }
                variable "edition" { type = number }
                variable "tools" { type = string }
                output "url" { value = "${var.tools}/${var.capsule}" }
                """
                + RESOURCE.replace("NAME", "base").replace("TRIGGER", "var.edition")
                + RESOURCE.replace("NAME", "top").replace("TRIGGER", "terraform_data.base.id"));
        String script = """
                until echo "$*" | socat -t 60 - PROXY:127.0.0.1:127.0.0.1:%d,proxyport=%d,shut-none | grep -q done
                do sleep 0.5
                done
                """.formatted(server.getLocalPort(), Sandbox.PROXY_PORT);
        repository.write("tell.sh", script).commit();
        return repository;
    }

    /** Every resource that has ever existed. */
    List<Resource> created() {
        return List.copyOf(created);
    }

    List<Resource> existing() {
        return created.stream()
                .filter(resource -> !deleted.contains(resource.id()))
                .toList();
    }

    /** Acts at the worst moment: the next resource exists, and OpenTofu does not know it yet. Or else after the limit. */
    void duringNextCreation(Duration limit, Runnable action) {
        var hold = new Hold(new CountDownLatch(1), new CountDownLatch(1));
        next.set(hold);
        try {
            var _ = Uninterruptibles.awaitUninterruptibly(hold.reached(), limit);
            action.run();
        } finally {
            hold.released().countDown();
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private void serve() {
        try {
            while (true) {
                Socket client = server.accept();
                Thread.startVirtualThread(() -> answer(client));
            }
        } catch (IOException _) {
            // Closed.
        }
    }

    private void answer(Socket client) {
        try (client) {
            String line = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)).readLine();
            if (line != null) {
                perform(line.split(" ", -1));
                client.getOutputStream().write("done\n".getBytes(UTF_8));
            }
        } catch (IOException _) {
            // The module was killed, or its worker's proxy was.
        }
    }

    private void perform(String[] words) {
        if (words[0].equals("delete")) {
            deleted.add(words[1]);
            return;
        }
        created.add(new Resource(words[1], words[2], Integer.parseInt(words[3]), words[4]));
        Hold hold = next.getAndSet(null);
        if (hold != null) {
            hold.reached().countDown();
            Uninterruptibles.awaitUninterruptibly(hold.released());
        }
    }
}
