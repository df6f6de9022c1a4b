package dev.sepia.core.storage;

import com.zaxxer.hikari.HikariDataSource;
import dev.sepia.core.json.Json;
import java.sql.JDBCType;
import java.time.Duration;
import java.util.List;
import org.postgresql.util.PGobject;
import org.springframework.beans.BeanUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.convert.converter.Converter;
import org.springframework.core.convert.converter.ConverterFactory;
import org.springframework.data.convert.ReadingConverter;
import org.springframework.data.convert.WritingConverter;
import org.springframework.data.jdbc.core.mapping.JdbcValue;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;

@Configuration(proxyBeanMethods = false)
class StorageConfiguration extends AbstractJdbcConfiguration {
    @Bean
    HikariDataSource dataSource(DatabaseSettings settings) {
        var pool = new HikariDataSource();
        pool.setJdbcUrl(settings.url());
        pool.setUsername(settings.user());
        pool.setPassword(settings.password());
        pool.setMaximumPoolSize(settings.connections());
        pool.setMinimumIdle(2);
        pool.setConnectionTimeout(Duration.ofSeconds(5).toMillis());
        pool.addDataSourceProperty("tcpKeepAlive", "true");
        // In seconds. A server that vanishes in the middle of a statement would otherwise hold its caller for hours.
        pool.addDataSourceProperty("socketTimeout", "300");
        // The server's detail lines quote the values of a failed row.
        pool.addDataSourceProperty("logServerErrorDetail", "false");
        // A paused process must not hold its row locks for ever.
        pool.setConnectionInitSql("set idle_in_transaction_session_timeout = '60s'");
        return pool;
    }

    @Override
    protected List<?> userConverters() {
        return List.of(new WriteText(), new ReadText(), new WriteJson(), new ReadJson());
    }

    @WritingConverter
    private static final class WriteText implements Converter<StoredAsText, String> {
        @Override
        public String convert(StoredAsText source) {
            return source.value();
        }
    }

    @ReadingConverter
    private static final class ReadText implements ConverterFactory<String, StoredAsText> {
        @Override
        public <T extends StoredAsText> Converter<String, T> getConverter(Class<T> type) {
            var constructor = BeanUtils.getResolvableConstructor(type);
            return text -> BeanUtils.instantiateClass(constructor, text);
        }
    }

    @WritingConverter
    private static final class WriteJson implements Converter<StoredAsJson, JdbcValue> {
        @Override
        public JdbcValue convert(StoredAsJson source) {
            return JdbcValue.of(Json.MAPPER.writeValueAsString(source), JDBCType.OTHER);
        }
    }

    @ReadingConverter
    private static final class ReadJson implements ConverterFactory<PGobject, StoredAsJson> {
        @Override
        public <T extends StoredAsJson> Converter<PGobject, T> getConverter(Class<T> type) {
            return column -> Json.MAPPER.readValue(column.getValue(), type);
        }
    }
}
