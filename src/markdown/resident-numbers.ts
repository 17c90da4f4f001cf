import type { Span } from './text';

export const RESIDENT_NUMBER = '주민등록번호';

const SHAPE = /(?<![\w-])\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])-[1-8]\d{6}(?![\w-])/g;
const MADE_UP = /-\d?(?:12345|23456|(\d)\1{4})/;

function hasCheckDigit(number: string): boolean {
  const digits = Array.from(number.replace('-', ''), Number);
  const sum = digits.slice(0, 12).reduce((total, digit, index) => total + digit * (2 + (index % 8)), 0);
  const isForeigner = (digits[6] ?? 0) > 4;
  return ((isForeigner ? 13 : 11) - (sum % 11)) % 10 === digits[12];
}

/** Korean registration numbers. Those issued since October 2020 have no check digit, and pass for made-up ones. */
export const findResidentNumbers = (text: string): Span[] =>
  [...text.matchAll(SHAPE)]
    .filter(([number]) => !MADE_UP.test(number) && hasCheckDigit(number))
    .map(({ index, 0: number }) => ({ from: index, to: index + number.length }));
