package dev.sepia.activities.ownership;

import com.google.common.base.Suppliers;
import com.google.common.net.HostAndPort;
import dev.sepia.core.ownership.Finding;
import dev.sepia.core.ownership.OwnershipSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.xbill.DNS.DClass;
import org.xbill.DNS.ExtendedResolver;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Resolver;
import org.xbill.DNS.Section;
import org.xbill.DNS.SimpleResolver;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/** Looks for the proof among TXT records. It asks for the absolute name, and keeps no cache of its own. */
@Component
class DnsRecords {
    private final Supplier<Resolver> resolver;

    DnsRecords(OwnershipSettings settings) {
        List<HostAndPort> servers = settings.dnsServers().stream()
                .map(server -> HostAndPort.fromString(server.strip()).withDefaultPort(SimpleResolver.DEFAULT_PORT))
                .toList();
        resolver = Suppliers.memoize(() -> servers.isEmpty()
                ? new ExtendedResolver()
                : new ExtendedResolver(servers.stream()
                        .<Resolver>map(
                                server -> new SimpleResolver(new InetSocketAddress(server.getHost(), server.getPort())))
                        .toList()));
    }

    Finding look(String name, String proof) {
        Message answer;
        try {
            var question = org.xbill.DNS.Record.newRecord(Name.fromString(name, Name.root), Type.TXT, DClass.IN);
            answer = resolver.get().send(Message.newQuery(question));
        } catch (IOException _) {
            return new Finding.Missing("DNS gave no answer.");
        }
        if (answer.getRcode() != Rcode.NOERROR && answer.getRcode() != Rcode.NXDOMAIN) {
            return new Finding.Missing("DNS answered " + Rcode.string(answer.getRcode()) + ".");
        }
        boolean found = answer.getSection(Section.ANSWER).stream()
                .anyMatch(record -> record instanceof TXTRecord text
                        && HttpsChallenge.matches(String.join("", text.getStrings(false)), proof));
        return found ? new Finding.Proved(Finding.Method.DNS_RECORD) : new Finding.Missing("DNS has no such record.");
    }
}
