package dev.sepia.core.storage;

import org.springframework.data.jdbc.core.JdbcAggregateOperations;

/** Spring Data finds this class by its name. */
class WritesImpl<T> implements Writes<T> {
    private final JdbcAggregateOperations operations;

    WritesImpl(JdbcAggregateOperations operations) {
        this.operations = operations;
    }

    @Override
    public T insert(T record) {
        return operations.insert(record);
    }

    @Override
    public T update(T record) {
        return operations.update(record);
    }
}
