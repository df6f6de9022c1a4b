package dev.sepia.core.oauth;

import dev.sepia.core.error.ErrorCode;
import dev.sepia.core.outbound.OutboundHttp;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.springframework.stereotype.Service;

/** Clients whose id is the URL of a Client ID Metadata Document. */
@Service
public class MetadataDocuments {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

    /** A host and a path in plain characters: no user name, query, fragment, escape or dot segment. */
    private static final Pattern DOCUMENT_URL =
            Pattern.compile("(?=.{1,512}$)https://[A-Za-z0-9.-]+(:\\d{1,5})?(/(?!\\.{1,2}(/|$))[\\w.~@+=,:-]+)+/?");

    private final OutboundHttp http;
    private final ClientRepository clients;

    MetadataDocuments(OutboundHttp http, ClientRepository clients) {
        this.http = http;
        this.clients = clients;
    }

    /** Reads the document anew. Call it only for someone who has signed in, so that strangers cannot make Sepia fetch. */
    public Client fetch(ClientId id) {
        if (!DOCUMENT_URL.matcher(id.value()).matches()) {
            throw ClientMetadata.invalid("A client_id that is a URL needs a host and a path, and nothing after them.");
        }
        ClientMetadata document = download(id);
        if (!id.value().equals(document.clientId())) {
            throw ClientMetadata.invalid("The client_id in " + id + " must be that very URL.");
        }
        if (document.wantsSecret()) {
            throw ClientMetadata.invalid("A client with a public document cannot have a secret.");
        }
        return clients.put(
                id,
                Client.Kind.SELF_DESCRIBED,
                document.label(),
                RedirectUris.checked(document.redirectUris()).toArray(String[]::new),
                Scopes.OF_GATEWAY.toArray(String[]::new),
                null,
                null);
    }

    private ClientMetadata download(ClientId id) {
        var request = new HttpGet(id.value());
        request.setHeader("Accept", "application/json");
        try {
            return http.once(request, TIME_LIMIT, response -> {
                if (response.getCode() != 200 || response.getEntity() == null) {
                    throw ClientMetadata.invalid(id + " answered with HTTP " + response.getCode() + ", and not 200.");
                }
                return ClientMetadata.read(response.getEntity().getContent());
            });
        } catch (IOException failure) {
            throw ErrorCode.UNAVAILABLE
                    .exception("Sepia could not read the client's metadata at " + id + ". Try again later.")
                    .causedBy(failure);
        }
    }
}
