-- A Machine now remembers which budgets it waits for. Without this, a budget that is tripped at the upgrade would find
-- none waiting and be released. A name too many is dropped when the Machine is next judged.
UPDATE machines
SET own = jsonb_set(own::jsonb, '{3,waitsForBudgets}', (SELECT jsonb_agg(name) FROM budgets WHERE tripped_at IS NOT NULL))::json
WHERE gone_at IS NULL AND action = 'HOLD' AND 'BUDGET' = ANY(hold_codes) AND NOT 'OBSERVE_ONLY' = ANY(hold_codes)
  AND EXISTS (SELECT FROM budgets WHERE tripped_at IS NOT NULL);
