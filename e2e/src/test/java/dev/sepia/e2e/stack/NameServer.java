package dev.sepia.e2e.stack;

import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.TXTRecord;

/** All the names that a story's Sepia knows: TXT records from this loopback DNS server, and addresses from a file. */
public final class NameServer implements AutoCloseable {
    private static final Supplier<NameServer> SHARED = Suppliers.memoize(() -> {
        try {
            return Scratch.closeAtExit(new NameServer());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    });

    private final Map<Name, List<String>> records = new ConcurrentHashMap<>();
    private final DatagramSocket socket = new DatagramSocket(0, InetAddress.ofLiteral("127.0.0.1"));
    private final Path hostsFile = Files.writeString(Scratch.folder("names").resolve("hosts"), "127.0.0.1 localhost\n");

    private NameServer() throws IOException {
        Thread.startVirtualThread(this::serve);
    }

    public static NameServer shared() {
        return SHARED.get();
    }

    /** Replaces the name's TXT records. */
    public void publish(String name, String... texts) {
        records.put(Name.fromConstantString(name + "."), List.of(texts));
    }

    String address() {
        return "127.0.0.1:" + socket.getLocalPort();
    }

    Path hostsFile() {
        return hostsFile;
    }

    @Override
    public void close() {
        socket.close();
    }

    private void serve() {
        try {
            while (true) {
                var packet = new DatagramPacket(new byte[4096], 4096);
                socket.receive(packet);
                byte[] reply = answer(new Message(Arrays.copyOf(packet.getData(), packet.getLength())));
                socket.send(new DatagramPacket(reply, reply.length, packet.getSocketAddress()));
            }
        } catch (IOException failure) {
            if (!socket.isClosed()) {
                throw new UncheckedIOException(failure);
            }
        }
    }

    private byte[] answer(Message query) {
        Name name = query.getQuestion().getName();
        var reply = new Message(query.getHeader().getID());
        reply.getHeader().setFlag(Flags.QR);
        reply.getHeader().setRcode(records.containsKey(name) ? Rcode.NOERROR : Rcode.NXDOMAIN);
        reply.addRecord(query.getQuestion(), Section.QUESTION);
        records.getOrDefault(name, List.of())
                .forEach(text -> reply.addRecord(new TXTRecord(name, DClass.IN, 0, text), Section.ANSWER));
        return reply.toWire();
    }
}
