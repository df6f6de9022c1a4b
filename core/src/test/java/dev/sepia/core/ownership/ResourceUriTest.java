package dev.sepia.core.ownership;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceUriTest {
    /** The second column is what Node.js gives for {@code new URL(first)}, less the query and the fragment. */
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            HTTPS://Ex.Test:443 https://ex.test/
            https://ex.test:0443/MCP/?a=1#b https://ex.test/MCP/
            https://ex.test:8443/a/./b/../c https://ex.test:8443/a/c
            https://ex.test/a/%2e%2E/b/.. https://ex.test/
            https://ex.test/../a//b https://ex.test/a//b
            https://ex.test/%7euser/%2f https://ex.test/%7euser/%2f
            https://ex.test/ノート https://ex.test/%E3%83%8E%E3%83%BC%E3%83%88
            https://ex.test/a;b=c,d:e@f$g+h https://ex.test/a;b=c,d:e@f$g+h
            https://XN--BCHER-KVA.test./ https://xn--bcher-kva.test./
            https://[2001:DB8:0:0:0:0:0:1]:443/mcp https://[2001:db8::1]/mcp
            http://127.0.0.1:80/mcp http://127.0.0.1/mcp
            """)
    void theAudienceIsWhatAWhatwgParserGives(String typed, String audience) {
        assertThat(ResourceUri.parse(typed)).contains(new ResourceUri(audience));
    }

    @ParameterizedTest
    @CsvSource({
        "https://ex.test.:8443/a/b, https://ex.test.:8443, _sepia-ownership.ex.test",
        "https://192.0.2.1/, https://192.0.2.1,",
        "https://[::1]/mcp, https://[::1],",
        "http://localhost/mcp, http://localhost,"
    })
    void onlyANameInADomainHasARecord(String resource, String origin, String recordName) {
        assertThat(new ResourceUri(resource).origin()).isEqualTo(origin);
        assertThat(new ResourceUri(resource).recordName().orElse(null)).isEqualTo(recordName);
    }
}
