import { sffs } from './sffs';

describe('sffs', () => {
  it('drops an early favourite that a better pair makes useless', () => {
    const errors = { '0': 5, '0,1': 4, '0,1,2': 3, '1,2': 1 };
    expect(sffs(5, 4, (members) => errors[members.join()] ?? 9)).toEqual([1, 2]);
  });

  it('takes no more features than it may', () => {
    expect(sffs(6, 3, (members) => -members.reduce((total, feature) => total + feature))).toEqual([3, 4, 5]);
  });
});
