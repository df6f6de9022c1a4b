-- Copies the rows of a table that meet a condition, once for each number. In a copy, each of the given ids has that number
-- in place of its time, and so has the word "original". Sealed values are bound to their rows and are not copied.
create function pg_temp.multiply(name text, condition text, ids text[], first int, last int) returns void
language plpgsql as $$
declare
    columns text := (select string_agg(quote_ident(attname), ',') from pg_attribute
                     where attrelid = name::regclass and attnum > 0 and attgenerated = '');
    pattern text := '(?<=_)[0-9a-f]{13}(?=' || (select string_agg(right(id, 7), '|') from unnest(ids) id) || ')|original';
begin
    execute format($copy$
        with originals as materialized (
            select regexp_replace(row_to_json(found)::text, %L, '<number>', 'g') as text
            from (select %s from %I where %s) found)
        insert into %3$I (%2$s)
        select %2$s from generate_series(%5$s, %6$s) number, originals,
            json_populate_record(null::%3$I, replace(text, '<number>', lpad(to_hex(number), 13, '0'))::json)
        $copy$, pattern, columns, name, condition, first, last);
end $$;

-- Gives an installed Capsule copies with those numbers. Each has its Source, Runs, state, Outputs, Interfaces and bindings,
-- 100 audit events and 10 tool calls.
create function pg_temp.multiply_capsule(original text, first int, last int) returns void language plpgsql as $$
declare
    owned text := format('capsule_id = %L', original);
    of_runs text := format('id in (select id from run where %s)', owned);
    of_interfaces text := format('interface_id in (select id from interface where owner_id = %L)', original);
    installed capsule := (select capsule from capsule where id = original);
    conditions text[][] := array[
        ['source', format('id = %L', installed.source_id)], ['snapshot', format('id = %L', installed.snapshot_id)],
        ['install_config', format('id = %L', installed.install_config_id)], ['capsule', format('id = %L', original)],
        ['run', owned], ['change', owned], ['saved_plan', of_runs], ['lease', of_runs], ['state_version', owned],
        ['output', owned], ['interface', format('owner_id = %L', original)], ['interface_binding', of_interfaces]];
    entry text[];
    ids text[];
    more text[];
begin
    set local session_replication_role = replica;
    foreach entry slice 1 in array conditions loop
        execute format('select array_agg(id::text) from %I where %s', entry[1], entry[2]) into more;
        ids := ids || more;
    end loop;
    foreach entry slice 1 in array conditions || array[['interface_backer', of_interfaces], ['app', of_interfaces]] loop
        perform pg_temp.multiply(entry[1], entry[2], ids, first, last);
    end loop;

    insert into audit_event
    select 'aud_' || lpad(to_hex(number), 20, '0'), workspace_id, actor_id, action,
           regexp_replace(target_id, '_[0-9a-f]{13}', '_' || lpad(to_hex(number / 100), 13, '0')), details, created_at,
           regexp_replace(original, '_[0-9a-f]{13}', '_' || lpad(to_hex(number / 100), 13, '0'))
    from generate_series(first * 100, last * 100 + 99) number,
         (select * from audit_event where capsule_id = original limit 1) event;
    select array[id::text] into ids from tool_call where workspace_id = installed.workspace_id order by id desc limit 1;
    perform pg_temp.multiply('tool_call', format('id = %L', ids[1]), ids, first * 10, last * 10 + 9);
    update access_version set version = gen_random_uuid();
end $$;
